from gecsite.cli import main

main()
