"""What every route needs: declaring it, refusals and limits."""
