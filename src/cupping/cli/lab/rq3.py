from cupping.cli.lab.shared.questions import question

command = question("rq3", "three text classifiers.", lambda study: study.text_classifiers())
