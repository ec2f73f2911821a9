from django import template

from ml.vision.texts import Outline

register = template.Library()


@register.filter
def svg_path(region: list[Outline]) -> str:
    """For a drawing that is 1 by 1. The policy on inline styles rules out placing boxes with CSS."""
    return "".join(f"M{'L'.join(f'{x:.4f} {y:.4f}' for x, y in outline)}Z" for outline in region)
