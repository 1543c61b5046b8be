// Start-up alone.
