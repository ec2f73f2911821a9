#!/usr/bin/env python3
from factdesk.launcher.cli import main

if __name__ == "__main__":
    main()
