"""The launcher's part in the exercises: the list, the reader's copies and watching. hello-grade does the grading."""
