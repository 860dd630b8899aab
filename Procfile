release: python3 manage.py migrate
web: python3 manage.py web --port "${PORT:-8000}"
worker: python3 manage.py worker --queues home,plans
research: python3 manage.py worker --queues research
chores: python3 manage.py worker --queues chores,scans
scheduler: python3 manage.py scheduler
flower: python3 manage.py flower --port "${FLOWER_PORT:-5555}"
