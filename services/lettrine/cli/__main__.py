from lettrine.cli.main import main

main()
