"""What each release promised, in a folder named for its commit. Nothing in one is ever edited.

`python -m tests.released.recording FOLDER` writes the records of a new release.
"""
