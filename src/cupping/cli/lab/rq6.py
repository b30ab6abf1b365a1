from cupping.cli.lab.shared.questions import question

command = question("rq6", "templates by verbalizers.", lambda study: study.prompts())
