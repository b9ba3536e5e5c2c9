"""The installer, and the jobs that need root. The system's Python runs them, with no library."""
