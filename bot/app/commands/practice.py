"""/practice is one command for two kinds of training: basic strategy and counting."""

from bot.model.counting import COUNTING, Lesson
from bot.model.training import Drill, Topic
from bot.service.coach import counting, practice
from bot.service.context import Caller, Tx
from bot.text.message import Message
from bot.text.messages.counting import lesson_message
from bot.text.messages.training import drill_message
from bot.text.reader import Reader

TOPICS = (*Topic, COUNTING)


def begin(tx: Tx, caller: Caller, topic: str = Topic.ALL) -> object:
    if topic == COUNTING:
        return counting.begin(tx, caller)
    return practice.begin(tx, caller, Topic(topic))


def words(reader: Reader, asked: Drill | Lesson) -> Message:
    if isinstance(asked, Lesson):
        return lesson_message(reader, asked)
    return drill_message(reader, asked)
