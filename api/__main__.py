from faceeater.cli.main import main

main()
