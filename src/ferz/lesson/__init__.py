"""The lesson: the textbook strategies, their narration, trees, animations and the web page."""
