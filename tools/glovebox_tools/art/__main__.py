from glovebox_tools.art import modules

for path, source in modules().items():
    path.write_text(source, encoding="utf-8")
