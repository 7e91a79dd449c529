"""JupyterHub for a school: each pupil gets a copy of the course and lands on its start page."""

c = get_config()  # noqa: F821

LANGUAGE, START_PAGE = "it", "00-inizio.ipynb"  # or "en", "00-start.ipynb"

# Whoever has an account on this machine may log in.
c.PAMAuthenticator.allow_all = True

# The copy runs as the pupil, in the pupil's home, at each start. It adds what is missing and nothing else.
c.Spawner.cmd = ["sh", "-c", 'vichinghi-lab copy; exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.default_url = f"/lab/tree/vichinghi-course/notebooks/{LANGUAGE}/{START_PAGE}"
c.Spawner.environment = {
    "LANGUAGE": LANGUAGE,
    "JUPYTERLAB_SETTINGS_DIR": "vichinghi-course/.jupyterlab/settings",
}
c.Spawner.args = [
    "--LabApp.extension_manager=readonly",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    # Give the memory back after the lesson.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--ServerApp.shutdown_no_activity_timeout=1800",
]

# A whole class logs in within the same minute.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300
