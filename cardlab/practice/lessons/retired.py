"""Activities that no lesson shows now. Learners' older copies of the lessons still call them."""

from cardlab.practice.activities import Activity

ACTIVITIES: list[Activity] = []
