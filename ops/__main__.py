"""`python -m ops`: how a stack starts its roles, from a checkout and from an installed wheel alike."""

from ops.cli import main

if __name__ == "__main__":
    main()
