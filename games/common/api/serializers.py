"""The base serializer for request bodies, and a field for a choice of words."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rest_framework import serializers

from games.engine.words.english import hint, quoted, slug


class StrictSerializer(serializers.Serializer[Any]):
    """Base serializer: refuses unknown fields, and treats a null as left out."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError({"body": ["It must be a JSON object."]})
        for name in data:
            if name not in self.fields:
                meant = hint(slug(name), self.fields) if self.fields else "Send no fields."
                raise serializers.ValidationError(
                    {"body": [f"There is no field {quoted(name)}. {meant}"]}
                )
        given = {
            name: value
            for name, value in data.items()
            if value is not None or self.fields[name].allow_null
        }
        return super().to_internal_value(given)

    @classmethod
    def read(cls, data: object) -> dict[str, Any]:
        """Check a request's data. Raises `ValidationError`."""
        return dict(_checker(cls).run_validation({} if data is None else data))


@cache
def _checker(kind: type[StrictSerializer]) -> StrictSerializer:
    # Making a serializer copies all its fields, and checking data leaves it unchanged.
    return kind()


class Word(serializers.ChoiceField):
    """One of a few words, in any letter case."""

    def to_internal_value(self, data: Any) -> Any:
        if (word := slug(str(data))) not in self.choices:
            known = [str(choice) for choice in self.choices]
            raise serializers.ValidationError(f"It cannot be {quoted(data)}. {hint(word, known)}")
        return word
