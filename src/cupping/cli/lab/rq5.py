from cupping.cli.lab.shared.questions import question

command = question("rq5", "0 to 1,024 samples.", lambda study: study.sample_sizes())
