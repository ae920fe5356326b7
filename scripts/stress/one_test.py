import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, int(sys.argv[2]))
print(1)
print(count)
print(*(random.randint(-1000, 1000) for _ in range(count)))
