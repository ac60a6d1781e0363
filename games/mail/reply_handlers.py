"""Who acts on replies to bulletins. Apps that send them add themselves here."""

# A topic is a kind and an id. Each kind names a function, (id, address, command) -> what to say.
ANSWERERS: dict[str, str] = {}
