"""Winnability over many numbered deals."""

from castle.surveys.exporting import export_survey
from castle.surveys.records import survey_records
from castle.surveys.running import survey
from castle.surveys.summary import Survey

__all__ = ["Survey", "export_survey", "survey", "survey_records"]
