"""`python -m factcheck`, which is also how torchrun starts it."""

from factcheck.cli.app import main

if __name__ == "__main__":
    main()
