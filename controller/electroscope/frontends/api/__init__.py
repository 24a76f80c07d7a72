"""The tools as Python methods. The public names are those of `electroscope` itself."""
