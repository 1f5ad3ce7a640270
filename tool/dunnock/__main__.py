from dunnock.cli import main

main()
