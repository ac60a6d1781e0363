"""Walking the operations of an OpenAPI description."""

from games.engine.json_schema import Schema


def operations(description: Schema) -> dict[str, Schema]:
    """Every operation, by its method and route, such as "GET matches/{id}/"."""
    return {
        f"{method.upper()} {path.removeprefix('/api/v1/')}": operation
        for path, route in description["paths"].items()
        for method, operation in route.items()
    }
