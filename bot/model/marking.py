"""Marking English text that is declared before its reader is known."""


def marked(sentence: str) -> str:
    """Lists the sentence in the catalogue. `Reader.say` translates it when it is shown."""
    return sentence
