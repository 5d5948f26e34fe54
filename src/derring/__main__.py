"""`python -m derring` is the `derring` command."""

from derring.cli import main

if __name__ == "__main__":
    main()
