"""Running a rule: its steps, its choices and its rolls."""
