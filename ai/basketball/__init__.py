"""A computer player and coach for Probability Basketball Chess."""
