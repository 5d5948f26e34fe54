import gc

from derring.games import every_module, knows_kind

# As in the server: collecting and playing make many small objects and few cycles.
gc.set_threshold(50_000, 20, 100)


# Some tests go through every kind of record. tests/test_start_up.py loads one game at a time.
every_module()
knows_kind("mechanic-dealt")


def pytest_collection_finish():
    gc.freeze()
