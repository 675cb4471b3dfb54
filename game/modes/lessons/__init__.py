"""The Classroom's lessons: what they say and show, and a class going through them, with no screen."""
