"""The shapes of the Assistant's replies. Import this on first use: with no model, pydantic is never needed."""

from pydantic import BaseModel, Field


class WordedPoint(BaseModel):
    number: int
    text: str


class Wording(BaseModel):
    summary: str
    advice: list[WordedPoint]


class PageReading(BaseModel):
    title: str
    yields: str = Field(description="How much it makes, or empty")
    ingredients: list[str]
    directions: list[str]
