"""What the `vichinghi-lab` command does: copy the course, open it in JupyterLab, or build it as a site."""
