from cupping.cli.lab.shared.questions import question

command = question("rq1", "real projects, one for each --test file.", lambda study: study.projects())
