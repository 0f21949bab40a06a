"""Tournament results as directors keep them, in the files of tsh and TOU."""
