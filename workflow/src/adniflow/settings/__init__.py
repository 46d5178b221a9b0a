"""The config and what follows from it. Every job loads this, so it imports little."""
