"""Finding whose work a file is, and returning grades to a learning-management system."""
