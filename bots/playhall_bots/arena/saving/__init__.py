"""The files of a run: its records and transcripts, and the journal that it resumes from."""
