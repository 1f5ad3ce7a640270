"""What differs between processors. Nothing outside this package asks which one it has."""
