"""The search itself: functions of whole numbers and one flat memory, which compile as they are."""
