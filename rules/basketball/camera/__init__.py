"""From what the camera sees to what was played. Only a button makes a call."""
