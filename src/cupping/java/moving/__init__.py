"""What a method that is made from another's statements must declare, and what it may not be called."""
