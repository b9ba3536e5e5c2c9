"""Pages and JSON routes. No rule is decided here or in the JavaScript."""
