"""Deals that are proved winnable: three levels, and one for each day."""

from .winnable import daily_deal, has_catalogue, level_of, winnable_deal
