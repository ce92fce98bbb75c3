"""What plans and selected things show on the map and beside the cursor."""
