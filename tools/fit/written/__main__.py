import sys
from pathlib import Path

from tools.fit.written.reader import read_written

if __name__ == "__main__":
    sets, *paths = map(Path, sys.argv[1:])
    for path in paths:
        for database in read_written(path, sets):
            print(f"{database.name}: {len(database.tables)} tables, {len(database.questions)} questions")
