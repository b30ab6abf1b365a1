from cupping.cli.lab.shared.questions import question

command = question("rq2", "prompt against fine-tuning.", lambda study: study.fine_tuning())
