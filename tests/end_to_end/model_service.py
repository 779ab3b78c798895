"""A stand-in for a language model's server, in OpenAI's wire format and in Anthropic's.

with Model(analyst=[proposing(KEEPS_TEXT)]) as model:
    explorer.explore(service, *model.flag("analyst"))

A request that the provider would refuse fails the test.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quirky_service import Item, Reply, Request, Service

INPUT_TOKENS = 100
OUTPUT_TOKENS = 20

NOTHING: Item = {
    "analyst": {"relations": []},
    "crafter": {"values": []},
    "verifier": {"cause": "defect", "values": [], "diagnosis": "no idea"},
}


@dataclass
class Question:
    provider: str
    model: str
    headers: dict[str, str]
    system: str
    turns: list[str]  # the user's and the model's by turns
    schema: Item
    most_tokens: int

    @property
    def role(self) -> str:
        asked_for = self.schema["properties"].keys()
        return next(role for role, answer in NOTHING.items() if answer.keys() == asked_for)

    @property
    def data(self) -> dict[str, str]:
        """The quoted texts by their labels. The first turn must have nothing else."""
        lines = self.turns[0].splitlines()
        assert all(line.startswith("DATA ") for line in lines), self.turns[0]
        parts = (line.removeprefix("DATA ").partition(": ") for line in lines)
        return {label: json.loads(quoted) for label, _, quoted in parts}


# An object is sent as JSON, text as the model's words, and a Reply as it is.
Answer = Item | str | Reply | Callable[[Question], Item]


def call(name: str, operation: str, body: Any = None, **parameters: Any) -> Item:
    return {
        "as": name,
        "call": operation,
        "user": "owner",
        "parameters": json.dumps(parameters) if parameters else "",
        "body": "" if body is None else json.dumps(body),
    }


def check(reply: str, part: str, matcher: str, value: Any) -> Item:
    return {"reply": reply, "part": part, "matcher": matcher, "value": json.dumps(value)}


def relation(name: str, calls: list[Item], *checks: Item) -> Item:
    says = f"It holds that {name}."
    return {"name": name, "says": says, "confidence": "high", "calls": calls, "checks": checks}


def proposing(*relations: Item) -> Item:
    return {"relations": relations}


def values(**fields: Any) -> Item:
    return {"values": [{"field": name, "value": json.dumps(fields[name])} for name in fields]}


KEEPS_TEXT = relation(
    "text is kept",
    [call("a", "POST /notes", {"text": "tea"}), call("b", "GET /notes/{id}")],
    check("b", "/text", "Eq", "tea"),
)


def _require_strict(schema: Item, *more_keywords: str) -> None:
    """Both providers take only closed objects, and only some keywords."""
    keywords = {"type", "properties", "required", "additionalProperties", "items", "enum"}
    assert schema.keys() <= keywords | set(more_keywords), schema
    assert schema.get("enum") != [], schema
    if schema["type"] == "object":
        assert schema["additionalProperties"] is False, schema
        assert set(schema["required"]) == schema["properties"].keys(), schema
        for each in schema["properties"].values():
            _require_strict(each, *more_keywords)
    elif schema["type"] == "array":
        _require_strict(schema["items"], *more_keywords)


def _turns_of(messages: list[Item]) -> list[str]:
    assert len(messages) % 2 == 1, "the user has the first word and the last"
    for at, message in enumerate(messages):
        assert message.keys() == {"role", "content"}
        assert message["role"] == ("user", "assistant")[at % 2]
        assert isinstance(message["content"], str)
        assert message["content"].strip()
    return [message["content"] for message in messages]


def _read_openai(body: Item, headers: dict[str, str]) -> Question:
    assert body.keys() <= {"model", "messages", "response_format", "max_tokens", "temperature"}
    assert body["response_format"].keys() == {"type", "json_schema"}
    assert body["response_format"]["type"] == "json_schema"
    named = body["response_format"]["json_schema"]
    assert named.keys() == {"name", "strict", "schema"}
    assert named["strict"] is True
    _require_strict(named["schema"], "maxItems")
    system, *messages = body["messages"]
    assert system["role"] == "system"
    turns, most = _turns_of(messages), body["max_tokens"]
    return Question(
        "openai", body["model"], headers, system["content"], turns, named["schema"], most
    )


def _read_anthropic(body: Item, headers: dict[str, str]) -> Question:
    assert headers["anthropic-version"] == "2023-06-01"
    assert body.keys() == {"model", "max_tokens", "system", "messages", "output_config"}
    schema = body["output_config"]["format"]["schema"]
    assert body["output_config"] == {"format": {"type": "json_schema", "schema": schema}}
    _require_strict(schema)
    turns, most = _turns_of(body["messages"]), body["max_tokens"]
    return Question("anthropic", body["model"], headers, body["system"], turns, schema, most)


def _completion(question: Question, text: str) -> Item:
    if question.provider == "anthropic":
        thought = {"type": "thinking", "thinking": "{not the answer}", "signature": "c2ln"}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": question.model,
            "content": [thought, {"type": "text", "text": text}],
            "stop_reason": "end_turn",
            "usage": {
                "input_tokens": INPUT_TOKENS,
                "output_tokens": OUTPUT_TOKENS,
                "cache_read_input_tokens": None,
            },
        }
    message = {"role": "assistant", "content": text, "refusal": None}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": question.model,
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        },
    }


class Model(Service):
    """Gives each role its answers in order, and then the last one again."""

    def __init__(self, **answers: Sequence[Answer]) -> None:
        super().__init__()
        self.answers = answers
        self.questions: list[Question] = []

    def flag(self, role: str = "", provider: str = "openai", name: str = "tiny") -> tuple[str, str]:
        return "--model", f"{role and role + '='}{provider}:{name}@{self.url}/v1"

    def asked(self, role: str) -> list[Question]:
        return [each for each in self.questions if each.role == role]

    def respond(self, request: Request) -> Reply:
        with self._lock:
            self.log.append(request)
            try:
                return self._answer(request)
            except Exception as error:
                self._errors.append(error)
                return Reply(400)

    def _answer(self, request: Request) -> Reply:
        assert (request.method, request.headers["content-type"]) == ("POST", "application/json")
        read = {"/v1/chat/completions": _read_openai, "/v1/messages": _read_anthropic}[request.path]
        question = read(request.body, request.headers)
        answers = self.answers.get(question.role, [NOTHING[question.role]])
        given = answers[min(len(self.asked(question.role)), len(answers) - 1)]
        self.questions.append(question)
        answer = given(question) if callable(given) else given
        if isinstance(answer, Reply):
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer)
        return Reply(200, _completion(question, text))
