"""Adds chats to the store in HERMES_HOME through Hermes's own SessionDB, and prints their ids.

    seed.py CHATS MESSAGES SOURCE PREFIX

With a prefix, the ids are the same in every home, and the chats are an hour apart.

The text is drawn from Python's reference manual, so it compresses as prose with code does.
"""

import json
import random
import re
import sys
import time
import uuid
from pydoc_data.topics import topics

from hermes_state import SessionDB

SENTENCES = [
    " ".join(sentence.split())
    for topic in sorted(topics)
    for sentence in re.split(r"(?<=\.)\s+", re.sub(r"[-=*+|~^]{3,}", "", topics[topic]))
    if 20 < len(sentence) < 240
]
SECONDS_APART = 20
choices = random.Random(1)


def prose(most_sentences):
    return " ".join(choices.choices(SENTENCES, k=choices.randint(1, most_sentences)))


def tool_rows():
    call = f"call_{choices.getrandbits(96):024x}"
    arguments = json.dumps({"command": f"grep -rn {choices.choice(prose(1).split())} docs"})
    function = {"name": "terminal", "arguments": arguments}
    result = json.dumps({"output": prose(8), "exit_code": 0, "error": None})
    return [
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [{"id": call, "type": "function", "function": function}],
            "finish_reason": "tool_calls",
        },
        {"role": "tool", "content": result, "tool_call_id": call, "tool_name": "terminal"},
    ]


def messages(count, end):
    rows = []
    while len(rows) < count:
        rows.append({"role": "user", "content": f"Message {len(rows) + 1}: {prose(2)}"})
        if len(rows) % 12 == 5 and count - len(rows) >= 3:
            rows += tool_rows()
        reply = f"Message {len(rows) + 1}: " + "\n\n".join(prose(4) for _ in range(3))
        rows.append({"role": "assistant", "content": reply, "finish_reason": "stop"})
    for index, row in enumerate(rows):
        row["timestamp"] = end - (count - index) * SECONDS_APART
    return rows


chats, count = map(int, sys.argv[1:3])
source, prefix = sys.argv[3:]
store = SessionDB()
for number in range(chats):
    suffix = uuid.uuid4().hex[:6]
    chat = f"{prefix}{number:06}" if prefix else time.strftime("%Y%m%d_%H%M%S_") + suffix
    end = time.time() - (3600 * (chats - number) if prefix else 0)
    store.create_session(chat, source, model="stub-model")
    store.replace_messages(chat, messages(count, end))
    if prefix:
        began = end - count * SECONDS_APART
        store._conn.execute("UPDATE sessions SET started_at = ? WHERE id = ?", (began, chat))
    store.set_session_title(chat, f"{prose(1)[:32]} {suffix}")
    print(chat)
store.close()
