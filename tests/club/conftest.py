from tests.server.conftest import bench

__all__ = ["bench"]
