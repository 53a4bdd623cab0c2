"""What people read. All of it is drawn from the record."""
