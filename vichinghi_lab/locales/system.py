"""The language that the computer is set to."""

import locale
import os
import plistlib
import sys
from pathlib import Path


def system_language() -> str:
    """Two letters, or "" where nothing says."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        value = os.environ.get(name, "")
        if value and value.split(".")[0] not in ("C", "POSIX", "UTF-8"):
            return value[:2].lower()
    return _desktop_language()[:2].lower()


def _desktop_language() -> str:
    """Windows sets none of the variables, and macOS sets them only in a terminal."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        try:
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(preferences.read_bytes())["AppleLanguages"][0])
        except (OSError, ValueError, LookupError):
            return ""
    return ""
