"""What rule sets tell computer players."""
