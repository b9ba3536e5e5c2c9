"""Where frames come from: cameras, streams, recordings and the demo table."""
