import click

from cupping.cli.lab.shared.questions import question

command = question(
    "rq4",
    "the choice of language model.",
    lambda study, against: study.language_models(against),
    click.Option(
        ["--against"],
        multiple=True,
        metavar="NAME|DIR",
        help="Models to compare with --plm.  [default: BERT, and GraphCodeBERT or, in a small run, RoBERTa]",
    ),
)
