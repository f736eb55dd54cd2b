"""What every stage needs: errors, limits and files."""
