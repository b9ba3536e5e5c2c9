"""Games and chance as pure functions. Nothing here touches a camera, a pin, a file or HTTP."""
